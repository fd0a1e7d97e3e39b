(a,n)=>n?a.map(x=>a.at((a.indexOf(x)-n)%a.length)):a
