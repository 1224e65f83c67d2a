"""What the pages share: the frame, controls, charts and coursework."""
