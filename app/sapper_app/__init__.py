"""The front ends: HTTP service, command line, web page and screen. None of them reasons about mines."""
