$s+=$_ for 1..<>;print$s
