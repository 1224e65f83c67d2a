"""Tables and images in, predictions out."""
