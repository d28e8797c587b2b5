title: Sightline
author: The Sightline authors
version: 0.3.0
quarto-required: ">=1.4.0"
contributes:
  filters:
    - sightline.lua
