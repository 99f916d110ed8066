"""The RealGame dock."""
