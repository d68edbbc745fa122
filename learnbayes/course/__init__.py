"""What a class uses: the notebooks and their exercises, sliders, animation, labs and demos."""
