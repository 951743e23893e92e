"""Questions about a told story, labelled from its stated facts alone."""
