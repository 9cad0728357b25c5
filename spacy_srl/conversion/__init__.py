"""Li et al.'s construction of the uniform form (section 2.3)."""
