"""An invented community, to see whom the rules of reputation treat how."""
