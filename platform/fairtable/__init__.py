from fairtable import released_names

released_names.install()
