s=0 for i=1,io.read"n"do s=s+i end print(s)
