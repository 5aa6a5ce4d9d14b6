# Which file of params/ the pipeline uses: smoke, laptop or paper.
profile: laptop
