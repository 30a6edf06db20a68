"""`fairtable demo`: a lively site to try out, filled through the same actions as a real one."""
