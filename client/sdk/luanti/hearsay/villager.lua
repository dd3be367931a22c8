-- The plainest NPC: it stands still, and watches. Its static data is its name.

minetest.register_entity("hearsay:villager", {
    initial_properties = {
        visual = "upright_sprite",
        visual_size = { x = 1, y = 2 },
        textures = { "player.png", "player_back.png" }, -- the engine's own
        collisionbox = { -0.3, -1, -0.3, 0.3, 1, 0.3 },
    },

    on_activate = function(self, name)
        self.given_name = name ~= "" and name or "Villager"
        -- No player's name has a colon.
        self.id = "villager:" .. self.given_name
        self.object:set_properties({ nametag = self.given_name })
        hearsay.add_npc(self.id, self.given_name, self.object)
    end,

    get_staticdata = function(self)
        return self.given_name
    end,

    on_punch = function(self, puncher)
        if minetest.is_player(puncher) then
            local deed = { task = "hit", target = self.id, importance = 0.8, valence = -0.8 }
            deed.actor = puncher:get_player_name()
            hearsay.witness(self.object:get_pos(), deed)
        end
        return true -- or the engine would take hit points, and in the end remove it
    end,
})
