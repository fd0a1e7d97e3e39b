(a,n)=>a.map((_,i)=>a.at((i-n)%a.length))
