"""One module for each group of routes, each with a `router` that `create_app` includes."""
