sorted
