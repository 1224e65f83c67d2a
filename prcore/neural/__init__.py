"""Back-propagation and Hopfield networks."""
