"""What every part runs on: deadlines, compiling, random numbers and array types."""
