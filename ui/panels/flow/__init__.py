"""The flow editor: a routine as a flowchart, and the forms of its steps."""
