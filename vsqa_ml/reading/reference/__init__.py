"""What each noun of a story refers to, chosen by a beam over the whole story."""
