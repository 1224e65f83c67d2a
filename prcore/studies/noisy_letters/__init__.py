"""Two kinds of network on a damaged alphabet: back-propagation reads it, and Hopfield's recalls it."""
