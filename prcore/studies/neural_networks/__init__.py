"""Online back-propagation: classifying two features, one pass in numbers, and regression."""
