"""Make the parts of the manual that come from the code: outputs, figures and the reference."""
