"""Parts of pages that are long, or that several pages share."""
