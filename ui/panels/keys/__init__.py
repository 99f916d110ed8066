"""The Keys panel: the open clip's dope sheet and curves, and the form for its selected keys."""
