"""Each topic's figures, as functions of its studies' results. The page and the downloaded script both call them."""
