-- Building, cutting and looking up strings.
local words, groups, largest = {}, {}, 0
for n = 1, 20000 do
  local word, rest = "", n * 7919
  for _ = 1, 4 + n % 3 do word, rest = word .. string.char(97 + rest % 11), math.floor(rest / 7) end
  words[n] = word
end
for word in table.concat(words, " "):gmatch("%a+") do
  local letters = {}
  for i = 1, #word do letters[i] = word:sub(i, i) end
  table.sort(letters)
  local key = table.concat(letters):upper()
  groups[key] = groups[key] or {}
  table.insert(groups[key], ("%s/%d"):format(word, #word))
  largest = math.max(largest, #groups[key])
end
print(largest)
