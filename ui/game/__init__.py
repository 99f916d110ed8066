"""The Game menu: playing by hand, forcing rounds and upsetting the server."""
