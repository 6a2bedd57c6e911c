about = "Pieces go up like rockets and burst in the sky"
about_japanese = "壁のかけらが打ち上がり、花火のように開きます"
traits{cameras = {"wide", "low", "front"}}

local FIRST, GAP = 0.5, 1.56 -- seconds to the first rocket, and between those of one bay
local CLIMB, HANG = 1.2, 0.8 -- seconds
local RADIUS = 0.35          -- of a burst
local DRAG = 3.5             -- a star goes as far as its speed divided by this
local GRAVITY = 1.5          -- clears the sky for the next burst
local PLACES = {{-0.25, 0.85}, {0.25, 0.78}, {0, 0.48}, {-0.25, 0.2}, {0.25, 0.15}} -- of the shells in a bay

local function clearance(wall) return 1.2 * wall.depth + 0.02 end

-- Where a shell bursts. A moving camera takes a moment to make room above the wall, and a fixed one never does.
local function sky_for(wall, x, round, time)
  local z = clearance(wall) + between(0, 0.15)
  local aside = math.max(math.min(0.45 * x, 0.3), -0.3) + between(-0.1, 0.1)
  local y = 0.38 - 0.09 * round + between(-0.08, 0.08)
  if wall.fall_side < 0 then return {x = x + aside, y = 0.8 + 0.5 * y, z = -z - 0.5} end
  local room = 0.3 + 0.7 * ramp(FIRST, FIRST + GAP, time)
  return {x = x + room * aside, y = 0.95 + room * y, z = z}
end

-- Rounded pieces of the wall. Neighbouring bays take turns, so that each burst is seen alone.
local function shells(wall)
  local bays = math.min(math.max(math.floor(wall.width * 1.7), 1), 8)
  local turns = math.min(bays, 3)
  local side = math.random() < 0.5 and 1 or -1
  local seeds = {}
  for bay = 1, bays do
    local middle = side * ((bay - 0.5) / bays - 0.5) * wall.width
    for round, place in ipairs(PLACES) do
      local time = FIRST + GAP * (round - 1 + (bay - 2) % turns / turns)
      seeds[#seeds + 1] = {x = middle + side * (place[1] + between(-0.06, 0.06)) * wall.width / bays,
                           y = place[2] + between(-0.05, 0.05), time = time, sky = sky_for(wall, middle, round, time)}
    end
  end
  for _, c in ipairs(wall.cuboids) do
    local nearest, least = nil, math.huge
    for i = 1, #seeds do
      local x, y = c.x - seeds[i].x, c.y - seeds[i].y
      if x * x + y * y < least then nearest, least = seeds[i], x * x + y * y end
    end
    nearest[#nearest + 1] = c
  end
  return seeds
end

local function launch(wall, shell)
  local box, sky, time = bounds(shell), shell.sky, shell.time
  local twirl = between(1.2, 2) * (math.random() < 0.5 and 1 or -1) * math.min(0.5 / box.width, 1)
  local clear = wall.fall_side * clearance(wall)
  local function path(t)
    local up = ease(0.15, CLIMB, t)
    return {shift = {(sky.x - box.x) * up, (sky.y - box.y) * up, clear * ease(0, 0.5, t) + (sky.z - clear) * up},
            axis = {0, 0, 1}, angle = twirl * up}
  end
  move(shell, {time = time, duration = CLIMB + 0.1, pivot = {box.x, box.y, 0}, path = path})
  for t = 0.3, CLIMB - 0.2, 0.3 do
    local x, y, z = table.unpack(path(t).shift)
    dust{time = time + t, centre = {box.x + x, box.y + y - 0.1, z}, velocity = {0, -0.15, 0}, radius = 0.08, opacity = 0.2}
  end

  -- The flat piece opens into a ring. Its stars go to different depths, where there is room for them.
  explosion{time = time + CLIMB, centre = {sky.x, sky.y, sky.z}, radius = 0.2}
  local cos, sin = math.cos(twirl), math.sin(twirl)
  local function bearing(c) return math.atan(c.y - box.y, c.x - box.x) end
  local stars, angles = in_order(shell, {duration = 2 * math.pi, by = bearing})
  for i, c in ipairs(stars) do
    local angle = angles[i] - math.pi
    local x = RADIUS * math.cos(angle) - (c.x - box.x)
    local y = RADIUS * math.sin(angle) - (c.y - box.y)
    local z = wall.fall_side * between(0, 0.22)
    release(c, {time = time + CLIMB, velocity = {(x * cos - y * sin) * DRAG, (x * sin + y * cos) * DRAG, z * DRAG},
                spin = random_vector(5)})
  end
end

function plan(wall)
  local volleys, last = {}, 0
  for _, shell in ipairs(shells(wall)) do
    if #shell > 0 then
      launch(wall, shell)
      volleys[shell.time] = volleys[shell.time] or {}
      table.insert(volleys[shell.time], shell.sky)
      last = math.max(last, shell.time)
    end
  end
  -- Thick air lets a burst's stars hang, while those of the last one drop.
  for time, bursts in pairs(volleys) do
    field{time = time + CLIMB, duration = HANG, centre = {0, bursts[1].y, bursts[1].z},
          size = {wall.width + 2, 1.3, 1}, drag = DRAG, lift = 0.9, force = function(x, y)
      for _, sky in ipairs(bursts) do
        if (x - sky.x) ^ 2 + (y - sky.y) ^ 2 < (1.4 * RADIUS) ^ 2 then return {} end
      end
    end}
  end
  gravity{share = GRAVITY}
  options{floats_until = last + CLIMB + 0.5, height = 1.75, reach = 0.6}
end
