"""The steps by which a closed compound is cut into its parts."""
