#include "client/sim/student/lifestyle.h"

#include <stddef.h>

const struct way ways[] = {
    // Table II of Brom, Burkert and Kadlec, "Timing in Episodic Memory for Virtual Characters".
    {"Entertainment", {{"Read", "home", "book", 100}}},
    {"Entertainment", {{"DoSport", "park", "ball", 100}}},
    {"Entertainment", {{"PlayComputerGames", "home", "computer", 100}}},
    {"Eat", {{"FindResto", "street", NULL, 25}, {"EatAtResto", "resto", "meal", 75}}},
    {"Eat", {{"ShopFood", "shop", "food", 35}, {"Cook", "home", "food", 65}}},
    {"SwimmingTraining", {{"GoSwimming", "street", NULL, 25}, {"Swim", "pool", NULL, 75}}},
    {"Study", {{"SitAtTheLecture", "school", "notes", 85}, {"GoHome", "street", NULL, 15}}},
    {"Frisbee",
     {{"ConfirmTraining", "home", "phone", 10}, {"GetToParkAndPlay", "park", "disc", 90}}},
    {"GoToToilet", {{NULL, "bathroom", NULL, 100}}},
    // The paper only names these.
    {"SeePlay", {{NULL, "theatre", NULL, 100}}},
    {"SeeMovie", {{NULL, "cinema", NULL, 100}}},
    {"WatchTV", {{NULL, "home", "television", 100}}},
    {"Sleep", {{NULL, "home", "bed", 100}}},
    {"Hygiene", {{NULL, "bathroom", "soap", 100}}},
    {"Drink", {{NULL, NULL, "water", 100}}},
    // It gives no goals for the other two lifestyles.
    {"Golf", {{"GoToClub", "street", "car", 15}, {"PlayRound", "links", "clubs", 85}}},
    {"Invest", {{"CallBroker", "home", "phone", 100}}},
    {"Party", {{"Dance", "nightclub", NULL, 100}}},
    {"Party", {{"Gamble", "casino", "chips", 100}}},
    {"Travel", {{NULL, "road", "car", 100}}},
    {"Sell", {{"ShowSamples", "office", "samples", 75}, {"Haggle", "office", "contract", 25}}},
    {"Paperwork", {{NULL, "home", "contract", 100}}},
    {NULL},
};

const struct way special_dinner = {"Eat", {{"EatAtSpecialResto", "special resto", "meal", 100}}};

static const struct plan student[] = {
    {"Sleep", 22.75, 23.5, 480},
    {"Hygiene", 7, 7.5, 15},
    {"Hygiene", 22.25, 22.5, 15},
    {"Eat", 7.25, 8, 30},
    {"Eat", 12, 12.5, 50},
    {"Eat", 18, 18.5, 50},
    {"Drink", 9, 12, 5},
    {"Drink", 14, 17, 5},
    {"Drink", 19, 22, 5},
    {"GoToToilet", 7, 9, 5},
    {"GoToToilet", 12, 16, 5},
    {"GoToToilet", 18, 22, 5},
    // Table I.
    {"Study", 8.5, 9, 165, "123457"},
    {"Frisbee", 13.5, 14, 100, "1234"},
    {"SwimmingTraining", 15.5, 16, 90, "4567"},
    {"SeePlay", 19.25, 19.75, 120, "1357"},
    {"SeeMovie", 19.25, 19.75, 120, "246"},
    {NULL},
};

static const struct plan millionaire[] = {
    {"Sleep", 25.5, 26.5, 510},
    {"Hygiene", 10, 11, 30},
    {"Hygiene", 25, 25.25, 15},
    {"Eat", 10.75, 11.5, 45},
    {"Eat", 15.5, 16.5, 60},
    {"Eat", 20.5, 21.25, 75},
    {"Drink", 12, 15, 5},
    {"Drink", 17, 20, 5},
    {"Drink", 22, 25, 5},
    {"GoToToilet", 10, 12, 5},
    {"GoToToilet", 15, 19, 5},
    {"GoToToilet", 21, 25, 5},
    {"Golf", 12.25, 13, 150, "2467"},
    {"Invest", 12.5, 14, 60, "135"},
    {"SwimmingTraining", 17.5, 18.5, 60, "135"},
    {"SeePlay", 18, 18.25, 120, "4"},
    {"Party", 22.5, 22.75, 120, "3567"},
    {NULL},
};

static const struct plan salesman[] = {
    {"Sleep", 22, 22.75, 480},
    {"Hygiene", 6, 6.75, 15},
    {"Hygiene", 21.5, 21.75, 15},
    {"Eat", 7, 8, 30},
    {"Eat", 12, 13.5, 40},
    {"Eat", 19, 20, 50},
    {"Drink", 8, 11, 5},
    {"Drink", 14, 17, 5},
    {"Drink", 18, 21, 5},
    {"GoToToilet", 6, 8, 5},
    {"GoToToilet", 12, 16, 5},
    {"GoToToilet", 18, 21, 5},
    {"Travel", 8, 8.5, 75, "123456"},
    {"Sell", 9.5, 10, 120, "123456"},
    {"Travel", 13, 13.5, 45, "12345"},
    {"Sell", 14.5, 15, 120, "12345"},
    {"Travel", 17, 17.5, 75, "12345"},
    {"Paperwork", 20, 20.5, 45, "135"},
    {"SeeMovie", 16, 16.5, 120, "7"},
    {NULL},
};

const struct lifestyle lifestyles[LIFESTYLE_COUNT] = {
    [LIFESTYLE_STUDENT] = {"student", student},
    [LIFESTYLE_MILLIONAIRE] = {"millionaire", millionaire},
    [LIFESTYLE_SALESMAN] = {"salesman", salesman},
};
