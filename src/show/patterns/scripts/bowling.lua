about = "An iron ball takes the feet from under the stacks"
about_japanese = "鉄球が塔の足もとをなぎ払います"
traits{structures = {"planks"}}

local RADIUS, SPEED = 0.14, 2
local RUN_UP = 1.2 -- how far from its first stack a ball starts

function plan(structure)
  local stacks = groups(function(c) return c.group end)
  local side = math.random() < 0.5 and 1 or -1
  -- One ball is bowled along the front row. Whatever the fall of that row leaves standing follows, from the same end.
  local first
  for _, stack in ipairs(stacks) do
    local c = stack[1]
    if not first or c.z - 0.1 * side * c.x > first[1].z - 0.1 * side * first[1].x then first = stack end
  end
  local x, z = bounds(first).x, first[1].z - 0.1
  shot{radius = RADIUS, position = {x - side * RUN_UP, 2.3 * RADIUS, z + 0.25}, velocity = {side * SPEED, 0.15, -0.5}}
  for _, stack in ipairs(stacks) do
    local along = side * bounds(stack).x / structure.width / 1.5 + 0.5
    fell(stack, {time = 2.2 + 3.5 * along + math.abs(stack[1].z - z), towards = {side, 0, 0.4}})
  end
end
