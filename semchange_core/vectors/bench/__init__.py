"""How well a method finds change that is known: the μ-rank."""
