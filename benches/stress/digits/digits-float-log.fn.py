import math
lambda n:int(math.log(n,10))+1
