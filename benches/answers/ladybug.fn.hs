row spots width = reverse wing ++ [if odd spots then 'O' else '|'] ++ wing
  where wing = take width (replicate (div spots 2) 'o' ++ repeat ' ')
bug spots = ["    _V_", "  /(@I@)\\", " /" ++ outer ++ "\\", "|" ++ middle ++ "|", " \\" ++ outer ++ "/", "  ''-!-''"]
  where outer = row (div spots 3) 3
        middle = row (spots - 2 * div spots 3) 4
draw total = [0 .. count - 1] >>= \index -> bug (div (total + index) count)
  where count = max 1 (div (total + 22) 23)
