n=>Math.ceil(Math.log10(n))
