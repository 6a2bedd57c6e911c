about = "Light and dark drift apart in layers, which fall in turn"
about_japanese = "明るさごとの層に分かれて浮かび、一枚ずつ崩れ落ちます"
traits{cameras = {"wide", "low", "orbit", "flank", "front"}}

local LAYERS = 4
local SPREAD = 1              -- from the first layer to the last
local APART, GAP = 5.2, 1.15  -- when the first layer falls, and the seconds to the next

-- Blurred, so that a layer is made of shapes and not of specks. The noise draws contours where the picture is flat.
local function tones(wall)
  local contours = noise(0.45)
  local tone = {}
  for i, c in ipairs(wall.cuboids) do tone[i] = c.brightness + 0.012 * contours(c.x, c.y) end
  for _ = 1, math.min(wall.rows // 12, 4) do
    local blurred = {}
    for i, c in ipairs(wall.cuboids) do
      local sum, near = tone[i], c.neighbours
      for k = 1, #near do sum = sum + tone[near[k].index] end
      blurred[i] = sum / (#near + 1)
    end
    tone = blurred
  end
  return tone
end

function plan(wall)
  -- Equal shares, from light to dark.
  local tone = tones(wall)
  local ranked = in_order(wall.cuboids, {duration = 1, by = function(c) return -tone[c.index] end})
  local spacing = math.max(SPREAD / (LAYERS - 1), 1.2 * wall.depth)
  local front = wall.fall_side > 0 and 0.42 or 0.1
  local side = math.random() < 0.5 and 1 or -1

  for number = 1, LAYERS do
    local layer = table.move(ranked, #ranked * (number - 1) // LAYERS + 1, #ranked * number // LAYERS, 1, {})
    local z = front - spacing * (number - 1)
    local falls = APART + GAP * (number - 1)
    move(layer, {time = 0.3, duration = 3.5, path = function(t)
      return {shift = {0, 0.04 * number * ease(1, 3.5, t), z * ease(0, 2.8, t)}}
    end})

    -- Each is swept off from the other end than the one before.
    side = -side
    local falling, times = in_order(layer, {time = falls, duration = 1.3, by = function(c)
      return side * c.x / wall.width + 0.25 * c.y + between(0, 0.06)
    end})
    for i, c in ipairs(falling) do
      release(c, {time = times[i], velocity = {side * between(0.05, 0.2), between(0, 0.25), between(-0.05, 0.08)},
                  spin = random_vector(4)})
    end
  end

  -- The whole stack swings one way and the other, to show its depth.
  local swing = side * math.min(1 / wall.width, 0.55) * (wall.fall_side > 0 and 1 or 0.4)
  move(wall.cuboids, {time = 1.5, duration = APART + GAP * LAYERS - 1.3, path = function(t)
    return {axis = {0, 1, 0}, angle = swing * ease(0, 1.5, t) * math.sin(0.95 * t)}
  end})
  options{floats_until = APART + GAP * LAYERS, height = 1.22, reach = 0.7}
end
