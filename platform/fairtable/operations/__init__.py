"""For whoever runs the site: start-up checks, /healthz and /metrics."""
