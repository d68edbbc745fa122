"""The passes that change or annotate R's tree before it is translated."""
