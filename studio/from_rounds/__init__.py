"""New Project from Rounds: a project made to fit a studio's own results."""
