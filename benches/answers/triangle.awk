{for(i=1;i<=$1;i++)s+=i;print s}
