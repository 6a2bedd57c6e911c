#include "settings/name_list.h"

#include "support/catch.h"

using namespace dc;
using Names = std::vector<std::string>;

TEST_CASE("a list takes the names that it is handed, however they are spelt") {
    const Names offered{"peel", "peel-fast", "My_Fall 2", "slow, then fast", "崩壊"};
    CHECK(parse_list("Peel Fast; my-fall-2、崩壊,peel", offered).known ==
          Names{"peel-fast", "My_Fall 2", "崩壊", "peel"});
    CHECK(parse_list("peel,slow, then fast,peel", offered).known == Names{"peel", "slow, then fast"});
    CHECK(parse_list("peel, Melt_2", offered).unknown == Names{"Melt_2"});
    CHECK(parse_list("peel,ALL", offered).all);
    CHECK(parse_list("peel", {}).unknown == Names{"peel"});
}

TEST_CASE("a list that takes files keeps their paths as typed") {
    const Names offered{"peel"};
    CHECK(parse_list(R"(peel, "C:\A, b\My_Fall.LUA",x/y.lua,z.lua)", offered, ".lua").known ==
          Names{"peel", R"(C:\A, b\My_Fall.LUA)", "x/y.lua", "z.lua"});
    CHECK(parse_list("x/y.lua", offered).unknown == Names{"x/y.lua"});
}

TEST_CASE("the empty list chooses everything") {
    CHECK(is_chosen({}, "peel"));
    CHECK(is_chosen(Names{"melt", "peel"}, "peel"));
    CHECK_FALSE(is_chosen(Names{"melt"}, "peel"));
}
