"""Programs that open a binary file in a process of their own. `prcore.io.isolated` starts them and asks."""
