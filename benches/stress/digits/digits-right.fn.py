lambda n:len(str(n))
