"""Running the club: bringing members in, reaching them, and the owner's pages."""
