"""What the server does for all visitors: the cache, the queue, the upload budget and housekeeping."""
