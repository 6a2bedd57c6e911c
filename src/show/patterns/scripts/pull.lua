about = "Planks are drawn out one by one, until each stack sways and goes"
about_japanese = "板が一枚ずつ引き抜かれ、塔が揺れて倒れます"
traits{structures = {"planks"}}

local DRAW, GAP = 0.55, 0.45 -- seconds to draw a plank, and from one to the next
local RUN = 5.5              -- from the first stack to the last

-- The planks that run from front to back in one layer, from one side to the other.
local function layer_near(stack, height, side)
  local nearest
  for _, c in ipairs(stack) do
    if c.depth > c.width and (not nearest or math.abs(c.y - height) < math.abs(nearest.y - height)) then nearest = c end
  end
  local layer = {}
  for _, c in ipairs(stack) do
    if nearest and c.y == nearest.y then layer[#layer + 1] = c end
  end
  table.sort(layer, function(a, b) return side * a.x > side * b.x end)
  return layer
end

function plan(structure)
  local stacks = groups(function(c) return c.group end)
  -- A stack falls to the side from which its planks are taken. All go one way, or two would prop each other up.
  local side = math.random() < 0.5 and 1 or -1
  table.sort(stacks, function(a, b) return a[1].z + 0.1 * side * a[1].x > b[1].z + 0.1 * side * b[1].x end)
  for number, stack in ipairs(stacks) do
    local time = RUN * ((number - 1) / #stacks) ^ 0.8
    local layer = layer_near(stack, between(0.08, 0.22), side)
    for i = 1, math.min(#layer // 2 + 2, #layer - 1) do
      local c, length = layer[i], layer[i].depth
      move(c, {time = time, duration = DRAW + 0.05, path = function(t) return {shift = {z = 1.1 * length * (t / DRAW) ^ 2}} end})
      release(c, {time = time + DRAW, spin = random_vector(2)})
      time = time + GAP
    end
    fell(stack, {time = time + 2, towards = {side, 0, 0.4}})
  end
end
