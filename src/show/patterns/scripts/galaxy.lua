about = "It swirls into a spiral galaxy, which bursts"
about_japanese = "渦巻き銀河になって回り、やがてはじけます"
traits{cameras = {"wide", "orbit", "front"}}

local FIRST, LAST, ENDS = 0.4, 6, 8.6 -- seconds: the first cuboid leaves, the last does, and the galaxy lets go
local SPEED = 0.5                     -- round its centre
local DRAG = 5
local TILT = 0.8                      -- radians by which the disc leans back

function plan(wall)
  local way = math.random() < 0.5 and 1 or -1
  local out = wall.fall_side
  local centre = {x = 0, y = 0.78, z = out * 0.2}
  local rim = 0.8
  local cos, sin = math.cos(TILT), math.sin(TILT)

  -- In the disc's own axes: u to the right, v up its slope, and n out of it.
  field{duration = ENDS, centre = {0, 1, 0}, size = {wall.width + 1.6, 2.2, 2.6}, drag = DRAG, lift = 1,
        force = function(x, y, z)
    local u, dy, dz = x - centre.x, y - centre.y, z - centre.z
    local v, n = dy * cos - dz * sin, dy * sin + dz * cos
    local r = math.sqrt(u * u + v * v) + 0.02
    local round = SPEED * math.min(r / 0.25, 1)
    local inward = round * round / (r * DRAG) + 0.035 * ease(0.1, 0.3, r) + 1.2 * math.min(math.max(r - rim, 0), 0.7)
    local du, dv = (-way * round * v - inward * u) / r, (way * round * u - inward * v) / r
    local dn = -math.max(math.min(0.9 * n, 0.4), -0.4)
    return {DRAG * du, DRAG * (dv * cos + dn * sin), DRAG * (dn * cos - dv * sin)}
  end}

  -- The wall is taken from the middle outwards along two arms.
  local leaving, times = in_order(wall.cuboids, {time = FIRST, duration = LAST - FIRST, by = function(c)
    local x, y = c.x / math.max(wall.width / 1.8, 1), c.y - 0.6
    local r = math.sqrt(x * x + y * y)
    return r + 0.13 * math.sin(2 * math.atan(y, x) + way * 7 * r) + between(0, 0.04)
  end})
  for i, c in ipairs(leaving) do
    release(c, {time = times[i], velocity = {0, 0, out * (0.15 + wall.edge)}, spin = random_vector(2)})
  end

  -- One last push from the centre.
  field{time = ENDS, duration = 0.3, centre = {0, 1, 0}, size = {3, 2, 3}, force = function(x, y, z)
    local dx, dy, dz = x - centre.x, y - centre.y, z - centre.z
    local push = 0.75 / (math.sqrt(dx * dx + dy * dy + dz * dz) + 0.1)
    return {dx * push, dy * push + 1.1, dz * push * 0.6}
  end}
  options{floats_until = ENDS, height = 1.35, reach = 0.7}
end
