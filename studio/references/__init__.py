"""Visual references: records, approval, and knowing when one has gone stale."""
