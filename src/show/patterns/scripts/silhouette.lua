about = "The background falls, and the subject stands a moment longer"
about_japanese = "背景が先に崩れ、被写体だけがしばらく残ります"
traits{cameras = {"wide", "low", "front"}}

local LEAST, MOST = 0.14, 0.32 -- the subject's share of the wall
local PATCHES = 14             -- from the floor to the top, in judging the picture
local BARE, FALLS = 4.6, 7     -- when the background has gone, and when the subject follows

-- The mean colours of a coarse grid, so that fine detail does not count.
local function mean_colours(wall, across)
  local patches = {}
  for _, c in ipairs(wall.cuboids) do
    local key = math.floor(c.y * PATCHES) * across + math.floor((c.x / wall.width + 0.5) * across)
    local p = patches[key] or {key = key, count = 0, red = 0, green = 0, blue = 0}
    patches[key] = p
    p.count, p.red, p.green, p.blue = p.count + 1, p.red + c.red, p.green + c.green, p.blue + c.blue
  end
  for _, p in pairs(patches) do p.red, p.green, p.blue = p.red / p.count, p.green / p.count, p.blue / p.count end
  return patches
end

-- The subject is what looks least like the picture's top and sides, and lies near its middle.
local function interest(wall)
  local across = math.min(math.ceil(PATCHES * wall.width), 40)
  local border = {}
  for key, p in pairs(mean_colours(wall, across)) do
    local column, row = key % across, key // across
    if (column == 0 or column == across - 1 or row == PATCHES - 1) and (column + row) % 2 == 0 then
      border[#border + 1] = p
    end
  end
  local ragged = noise(0.3)
  local function unlikeness(c)
    local sum = 0
    for _, p in ipairs(border) do
      local red, green, blue = c.red - p.red, c.green - p.green, c.blue - p.blue
      sum = sum + 1 / (0.004 + red * red + green * green + blue * blue)
    end
    return math.sqrt((#border + 1) / (sum + 1))
  end
  local score, known = {}, {}
  for i, c in ipairs(wall.cuboids) do
    local colour = (c.red * 20 // 1) * 441 + (c.green * 20 // 1) * 21 + c.blue * 20 // 1
    local unlike = known[colour] or unlikeness(c)
    known[colour] = unlike
    local off_centre = (2 * c.x / wall.width) ^ 2 + (1.8 * (c.y - 0.52)) ^ 2
    score[i] = unlike * (1.25 - 0.6 * math.min(off_centre, 1.5) + 0.04 * ragged(c.x, c.y))
  end
  -- Blurred, so that the subject is one shape and not specks.
  for _ = 1, math.min(math.ceil(wall.rows / 12), 5) do
    local blurred = {}
    for i, c in ipairs(wall.cuboids) do
      local sum, near = score[i], c.neighbours
      for k = 1, #near do sum = sum + score[near[k].index] end
      blurred[i] = sum / (#near + 1)
    end
    score = blurred
  end
  return score
end

-- How many of the ranked cuboids differ most clearly from the rest (Otsu's method).
local function subject_size(ranked, score)
  local total, sum, best, size = 0, 0, 0, math.ceil(#ranked * LEAST)
  for i = 1, #score do total = total + score[i] end
  for count = 1, math.floor(#ranked * MOST) do
    sum = sum + score[ranked[count].index]
    local rest = #ranked - count
    local contrast = count * rest * (sum / count - (total - sum) / rest) ^ 2
    if count >= #ranked * LEAST and contrast > best then best, size = contrast, count end
  end
  return size
end

function plan(wall)
  local score = interest(wall)
  local ranked = in_order(wall.cuboids, {duration = 1, by = function(c) return -score[c.index] end})
  local count = subject_size(ranked, score)
  local subject, background = table.move(ranked, 1, count, 1, {}), table.move(ranked, count + 1, #ranked, 1, {})
  local box = bounds(subject)

  local chosen = {}
  for _, c in ipairs(subject) do chosen[c] = true end
  crack_borders{region = function(c) return chosen[c] and 1 or 0 end, time = function(c) return 0.2 + 0.8 * (1 - c.y) end}

  -- The background drops away behind, from the top down, and closes in on the subject.
  local ragged = noise(0.25)
  local falling, times = in_order(background, {time = 0.9, duration = BARE - 0.9, by = function(c)
    return -c.y - 0.9 * math.abs(c.x - box.x) / wall.width + 0.08 * ragged(c.x, c.y) + between(0, 0.06)
  end})
  for i, c in ipairs(falling) do
    local back = between(0.1, 0.24) + 0.6 * wall.edge
    release(c, {time = times[i], velocity = {between(-0.03, 0.03), 0, -back}, spin = random_vector(3)})
  end

  -- The subject steps forward, rises and turns, and at last runs out from below like sand.
  local turn = math.min(0.3 / box.width, 0.25) * (math.random() < 0.5 and 1 or -1)
  local forward = wall.fall_side > 0 and 0.3 or 0.05
  move(subject, {time = 0.8, duration = FALLS + 2.2, pivot = {box.x, 0, 0}, path = function(t)
    return {shift = {0, 0.06 * ease(0.5, 5, t), forward * ease(0, 4, t)},
            axis = {0, 1, 0}, angle = turn * ease(2.5, 5, t) * math.sin(0.8 * (t - 2.5))}
  end})
  falling, times = in_order(subject, {time = FALLS, duration = 2.6, by = function(c)
    return c.y + 0.1 * ragged(c.x, c.y) + between(0, 0.1)
  end})
  for i, c in ipairs(falling) do
    release(c, {time = times[i], velocity = random_vector(0.12), spin = random_vector(3)})
  end
  options{floats_until = FALLS + 2.6, height = 1.2, reach = 0.65}
end
