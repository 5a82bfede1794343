name: Batcontrol Edge
