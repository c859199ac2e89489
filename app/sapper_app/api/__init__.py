"""The HTTP service. `sapper_app.api.app.create_app` builds it."""
