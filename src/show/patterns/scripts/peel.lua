about = "It curls off from a corner, like a poster"
about_japanese = "ポスターのように角からめくれていきます"
traits{structures = {"wall", "steps"}, cameras = {"wide", "low", "orbit", "follow", "flank", "front"}}

local START, CROSSING = 0.3, 8.2 -- seconds
local CURL = 3.9                 -- radians through which a cuboid turns before it lets go
local MOST_BANDS = 500

function plan(wall)
  -- The fold is a slanted line. It travels along `way`, and `s` measures how far along that a point is.
  local side = math.random() < 0.5 and 1 or -1
  local slant = between(0.42, 0.6)
  local way = {x = side * math.cos(slant), y = -math.sin(slant)}
  local function s(point) return (point.x + side * wall.width / 2) * way.x + (point.y - 1) * way.y end
  local length = s{x = side * wall.width / 2, y = 0}
  local radius = math.max(0.17, 0.9 * wall.edge, length / 80) -- a small drum would spin too fast along a long wall
  local speed = (length + radius) / CROSSING
  local out = wall.fall_side
  local face = out > 0 and 0 or -wall.depth -- the inside of the curl, so that no cuboids overlap
  local lasts = math.min(CURL * radius / speed, 4)

  -- Where the drum has carried a cuboid, `t` seconds after the fold reached it. It is the same for all.
  local function along(t) return speed * t - radius * math.sin(speed * t / radius) end
  local poses = {}
  local function rolled(t)
    local angle = speed * t / radius
    poses[t] = poses[t] or {shift = {along(t) * way.x, along(t) * way.y, radius * (1 - math.cos(angle)) * out},
                            axis = {-way.y * out, way.x * out, 0}, angle = angle}
    return poses[t]
  end
  local function time_to(far)
    local low, high = 0.1, lasts
    for _ = 1, 6 do
      if along((low + high) / 2) < far then low = (low + high) / 2 else high = (low + high) / 2 end
    end
    return low
  end

  -- Each thin band along the fold turns as one, round a drum that rolls over the wall.
  local step = math.max(wall.edge / 3, length / MOST_BANDS)
  for _, band in ipairs(groups(function(c) return math.max(s(c), 0) // step end)) do
    local time = START + s(band[1]) / speed
    move(band, {time = time, duration = lasts + 0.1, pivot = {band[1].x, band[1].y, face}, path = rolled})
    for _, c in ipairs(band) do
      -- One that the drum would carry into the floor, or past the wall's end, lets go sooner.
      local room = math.min((c.y - 0.04 - 1.5 * wall.edge) / -way.y, (wall.width / 2 - side * c.x) * 0.6 + 0.02)
      release(c, {time = time + time_to(room) * between(0.88, 1), velocity = random_vector(0.07), spin = random_vector(2.5)})
    end
  end
  options{floats_until = START + CROSSING, height = 1.08, reach = 0.65}
end
