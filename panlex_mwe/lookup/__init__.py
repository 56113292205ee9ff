"""What people type in, entries and components out."""
