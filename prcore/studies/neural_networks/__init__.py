"""Online back-propagation: one neuron, classifying two features, one pass in numbers, and regression."""
