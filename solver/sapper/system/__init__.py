"""The constraint system that all reasoning works on: building it, propagation, components and encodings."""
