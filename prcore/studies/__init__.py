"""Each page's experiments as plain functions: settings in, a typed result out."""
